"""The nine level-check maneuvers of Arn Ashleigh Parker's "No Quarter!", Dragon #127."""
