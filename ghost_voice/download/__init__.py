"""Finds the speech model and the Piper voice, and fetches them the first time. The only use of the network."""
