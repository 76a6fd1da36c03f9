"""Marching, supply and battles."""
