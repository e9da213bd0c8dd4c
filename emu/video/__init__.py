"""Turns memory into frames, frames into pixels, and pixels into picture files."""
