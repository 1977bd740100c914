"""What the daily post registers with the core."""

from bastion.core.feature import Feature
from bastion.features.posts.env import PostsEnv
from bastion.features.posts.ledger import on_event

POSTS = Feature(export=(), listeners=[on_event], builds=[PostsEnv])
