"""Announcements to samples. The only home of `pyttsx3` and Piper."""
