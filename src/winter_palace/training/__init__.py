"""Training the network by self-play, and best responses to other players. Needs the `train` extra."""
