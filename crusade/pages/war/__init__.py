"""The pages of a Crusade's war. One set of templates serves every book."""
