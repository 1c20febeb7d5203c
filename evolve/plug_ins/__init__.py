"""A user's own metrics, operators, descriptors and algorithms: how they are named, checked, sent and recorded."""
