"""A map is stored once and never changes. Who owns a canton is in the snapshots, not here."""

from django.db import models


class Map(models.Model):
    """Its id is the SHA-256 of its content, so campaigns on one geography share a row."""

    id = models.CharField(primary_key=True, max_length=64)
    # JSON, kept as text so that it is decoded only for drawing.
    atlas = models.TextField()

    def __str__(self) -> str:
        return f"Map {self.id[:8]}"


class Canton(models.Model):
    pk = models.CompositePrimaryKey("map", "place")
    map = models.ForeignKey(Map, models.CASCADE, related_name="cantons", db_index=False)
    place = models.PositiveIntegerField(help_text="In map order, from 0.")
    id = models.CharField(max_length=80)
    name = models.CharField(max_length=80)
    terrain = models.CharField(max_length=10)
    neighbours = models.JSONField()
    value = models.PositiveSmallIntegerField(help_text="Of its stronghold; 0 where there is none.")
    # Both JSON, as text like the atlas. A town's shape has no rings.
    at = models.TextField()
    shape = models.TextField()

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """An upload that lies under a map. Its id is the SHA-256 of its content."""

    id = models.CharField(primary_key=True, max_length=64)
    content = models.BinaryField()
    content_type = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"Picture {self.id[:8]}"
