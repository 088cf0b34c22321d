"""Everything that changes a campaign. Each action checks its member's role itself."""
