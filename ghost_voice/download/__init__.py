"""Finds the speech model and the Piper voice, and fetches them once. The only use of the network."""
