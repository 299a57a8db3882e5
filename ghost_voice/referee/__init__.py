"""The conversation: intents in, announcements out, and what to listen for next. No I/O."""
