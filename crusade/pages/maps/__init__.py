"""The territory map: where each territory stands, how it is drawn, and its pages."""
