"""Fetches the speech models and the Piper voice, once. The only use of the network."""
