"""The solvers that write the bots' tables, kept so that the tables can be checked and remade."""
