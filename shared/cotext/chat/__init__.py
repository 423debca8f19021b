"""Calls to the OpenAI-compatible chat endpoint that the operator's settings name."""

from cotext.chat.endpoint import Chat
from cotext.chat.protocol import Message, Reply
from cotext.chat.settings import ChatSettings

__all__ = ["Chat", "ChatSettings", "Message", "Reply"]
