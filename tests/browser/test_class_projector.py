"""The projector from the back of the room, the teacher's grid on a laptop, and large text."""
