"""Tiers: skill levels bought with points in three price tiers, rolled under on 0–99."""
