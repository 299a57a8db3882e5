"""Words to intents, for speech and typing alike, by the phrases in grammars/."""
