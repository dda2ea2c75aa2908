"""What else one statement says: allergies, alerts, problems, events, results and follow-ups."""
