"""Passes and checks that copy the accidents of Ludii's implementation."""
