"""Samples and an expectation in, intents out. The only home of `vosk`. See listener.py for the stages."""
