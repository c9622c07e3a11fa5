"""Study 1: four runs of one encoder, trained on the same triplets."""
