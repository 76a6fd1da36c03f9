"""Marching, supply and battles (rulebook, sections 5 and 6)."""
