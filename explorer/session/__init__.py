"""One visitor: the state, what each action does to it, and the replies."""
