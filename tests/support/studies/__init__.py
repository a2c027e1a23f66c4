"""Simulations behind docs/intervals.md. Run one to print its table; tests run parts."""
