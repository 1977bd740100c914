"""Replaced by Results."""

from activity.features.base import TableFeature

FEATURE = TableFeature()
