"""What a word means: WordNet's senses, the everyday one first, and only those that are fit to say."""
