"""The two ways to carry out a plan. They are all that `Client` and `AsyncClient` do not share."""

import asyncio
import time
from dataclasses import dataclass
from typing import TypeVar

import httpx

from cotext.client.connection import Connection, Outcome, Plan

T = TypeVar("T")


@dataclass(frozen=True)
class Blocking:
    connection: Connection
    http: httpx.Client

    def run(self, plan: Plan[T]) -> T:
        try:
            attempt = next(plan)
            while True:
                time.sleep(attempt.pause)
                try:
                    outcome: Outcome = self.http.send(attempt.request)
                except httpx.RequestError as error:
                    outcome = error
                attempt = plan.send(outcome)
        except StopIteration as end:
            result: T = end.value
            return result


@dataclass(frozen=True)
class Awaiting:
    connection: Connection
    http: httpx.AsyncClient

    async def run(self, plan: Plan[T]) -> T:
        try:
            attempt = next(plan)
            while True:
                await asyncio.sleep(attempt.pause)
                try:
                    outcome: Outcome = await self.http.send(attempt.request)
                except httpx.RequestError as error:
                    outcome = error
                attempt = plan.send(outcome)
        except StopIteration as end:
            result: T = end.value
            return result
