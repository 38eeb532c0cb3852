"""Pictures of units, forces, battles, the campaign and its map."""
