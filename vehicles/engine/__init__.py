"""The vehicle rules of Rules Crusade, with no Django and no dice of their own."""
