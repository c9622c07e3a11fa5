"""Reading what a query asks for besides a dish: equipment, sides, leftovers, alternatives."""
