"""The outbox. It only delivers: those who queue a notice say how it reads."""
