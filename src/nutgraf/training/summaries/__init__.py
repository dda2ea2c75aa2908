"""Training the learned summarizer: `fit` runs the stages."""
