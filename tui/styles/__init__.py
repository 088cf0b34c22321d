"""The look: themes, one stylesheet, and the colours behind style names."""
