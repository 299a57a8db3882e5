"""Devices and files as one stream of samples. The only home of `sounddevice`."""
