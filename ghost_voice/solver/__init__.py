"""Exact play of Ghost and Superghost, without bluffing."""

from ghost_voice.solver.solver import Result, Solver

__all__ = ["Result", "Solver"]
