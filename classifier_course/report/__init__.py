"""``classifier-course report``: read a file of predictions, and judge the model."""
