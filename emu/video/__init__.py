"""What the Apple shows: memory to frames, frames to pixels, and pixels to picture files."""
