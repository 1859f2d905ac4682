"""Jobs: a plugin's calls to other services. One commit counts a try, and another tells its answer."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeAlias

import structlog
from structlog.typing import FilteringBoundLogger

from senescal._engine.attempt import Attempt, Services
from senescal._engine.commands.execution import Failure, carry_out
from senescal._engine.commands.lines import Typed, read_head, with_slash
from senescal._engine.publication import LONGEST_REPLY, publish
from senescal._engine.run import Saying
from senescal._engine.scope import Scope
from senescal._engine.timers.timers import fire, new_timer, open_timer, run_of_timer, store_changes, tell
from senescal._engine.waits import within
from senescal._host.host import Host
from senescal._model.declarations import Limit, S, Source
from senescal._model.events import Audience, Refusal
from senescal._model.timers import JobCall, Timer
from senescal._slicing import Hold
from senescal._store import keys
from senescal._text.text import Text, phrase

JOBS = Limit("jobs", 10)
JOB_SECONDS = Limit("job_seconds", 60)
JOB_TRIES = Limit("job_tries", 4)


class Job:
    """One try of one job."""

    def __init__(self, host: Host, job_id: str, log: FilteringBoundLogger) -> None:
        self._host, self._id, self._log = host, job_id, log
        self._handed_back = ""

    @property
    def id(self) -> str:
        """The same in every try, so that a service can tell a repeat."""
        return self._id

    @property
    def log(self) -> FilteringBoundLogger:
        """The operator's log. Each line carries the plugin, the table, the command and the job."""
        return self._log

    def settings(self, kind: type[S]) -> S:
        """The operator's settings for a plugin."""
        return self._host.settings_of(kind)

    def hand_back(self, command: str) -> None:
        """Run this command when the job ends, as the person who started it. A later call replaces it."""
        self._handed_back = command


P = ParamSpec("P")
JobFunction: TypeAlias = Callable[Concatenate[Job, P], Awaitable[Text | None]]


def job(function: JobFunction[P]) -> JobFunction[P]:
    """Make an `async` function a job, for `Context.start`. It takes a `Job`, and then its own arguments."""
    if not inspect.iscoroutinefunction(function):
        raise ValueError("a job must be an `async def`. Inside it, give blocking calls to asyncio.to_thread")
    vars(function)["senescal_job"] = True
    return function


FIRST_RETRY_SECONDS = 5
RETRY_FACTOR = 6
log = structlog.get_logger()


def job_timer(
    scope: Scope, audience: Audience, source: Source, job: Callable[..., Any], /, *args: object, **kwargs: object
) -> Timer:
    attempt = scope.attempt
    name = attempt.host.job_name(job)
    if attempt.host.jobs.at().get(name) is not job:
        raise ValueError(f"{name} is not a job. Put @job on it, at the top level of a plugin's module")
    signature = inspect.signature(job)
    signature.bind(None, *args, **kwargs)
    arguments = dict(zip(list(signature.parameters)[1:], args, strict=False)) | kwargs
    signature.bind(None, **arguments)  # They are stored by name, which `*args` does not allow.
    if sum(bool(each.job) for each in scope.records.every(Timer).values()) >= attempt.limit(JOBS):
        raise Refusal(phrase("too-many-jobs"))
    timer = new_timer(scope, audience, source, attempt.request.command, attempt.now)
    timer.job = JobCall(name=name, arguments=arguments)
    return timer


class Due:
    def __init__(self, member: str) -> None:
        self._member = member
        self.job: Job | None = None
        """Set if `begin` found a job to run."""
        self._call: Callable[[], Awaitable[Text | None]]
        self._tries = 0
        self._answer: Text | None = None
        self._refused: Failure | None = None
        self._error: Exception | None = None

    async def begin(self, attempt: Attempt, failure: Failure | None) -> None:
        self.job = None
        scope, key, timer = await open_timer(self._member, attempt)
        if not timer or timer.due > attempt.now:
            return
        if not timer.job:
            await fire(scope, key, timer, failure)
            return
        # Counted once, even if the store kept the count and its answer was lost.
        self._tries = self._tries or timer.job.tries + 1
        function = attempt.host.jobs.at(scope.plugins_off).get(timer.job.name)
        if not function:
            await _give_up(scope, key, timer, "its plugin is gone or switched off")
        elif self._tries > attempt.limit(JOB_TRIES):
            await _give_up(scope, key, timer, "the bot stopped during its last try")
        else:
            timer.job.tries = self._tries
            its_log = scope.log_for(function.__module__).bind(command=timer.command, job=key)
            self.job = Job(attempt.host, key, its_log)
            self._call = partial(function, self.job, **timer.job.arguments)

    async def run(self, services: Services, hold: Hold) -> None:
        try:
            self._answer = await within(services.limit(JOB_SECONDS), self._call(), hold, services.host.is_operators)
        except Refusal as refusal:
            self._refused = Failure(refusal.text)
        except Exception as error:
            self._error = error
            assert self.job is not None
            self.job.log.error("A job failed", tries=self._tries, exc_info=error)

    async def end(self, attempt: Attempt, failure: Failure | None) -> None:
        scope, key, timer = await open_timer(self._member, attempt)
        if not (timer and timer.job and self.job):
            return
        attempt.outcome.job = timer.job.name
        if self._error:
            attempt.outcome.error = self._error
            await _retry(scope, key, timer, self._tries)
            return
        scope.records.delete(Timer, key)
        if failure := failure or self._refused:
            failure.note_in(attempt.outcome)
            await tell(scope, timer, ["⚠️ " if failure.error else "⛔ ", failure.text])
            return
        run = run_of_timer(scope, timer)
        if self._answer not in (None, ""):
            run.output.sayings.append(Saying(_as_text(self._answer), "result"))
        if line := self.job._handed_back:
            await carry_out(run, _handed_back(scope, timer, line))
        else:
            await publish(run, timer.command)


def _as_text(answer: Text) -> Text:
    """What a service sent may be passed on unread. It must not fill the journal, or be shown as numbers or keys."""
    if isinstance(answer, bytes | bytearray | Mapping):
        raise TypeError(f"a job must return text or None, not {type(answer).__name__}")
    if isinstance(answer, str) and len(answer) > LONGEST_REPLY:
        return answer[: LONGEST_REPLY - 1] + "…"
    return answer


def _handed_back(scope: Scope, timer: Timer, line: str) -> Typed:
    if not timer.person:  # An anonymous sender may change nothing, through a job either.
        raise Refusal(phrase("anonymous"))
    typed = read_head(with_slash(line), scope.vocabulary(timer.source))
    if not (typed and typed.command):
        raise ValueError(f"a job handed back {line.strip().partition(' ')[0]!r}, which is no command")
    return typed


async def _retry(scope: Scope, key: str, timer: Timer, tries: int) -> None:
    if tries >= scope.attempt.limit(JOB_TRIES):
        await _give_up(scope, key, timer, "its last try failed")
        return
    timer.due = scope.attempt.now + min(FIRST_RETRY_SECONDS * RETRY_FACTOR ** (tries - 1), keys.DAY)
    scope.attempt.outcome.job_ending = "retried"
    store_changes(scope)


async def _give_up(scope: Scope, key: str, timer: Timer, reason: str) -> None:
    name = timer.job.name if timer.job else ""
    scope.attempt.outcome.job, scope.attempt.outcome.job_ending = name, "given_up"
    log.error("A job is given up", name=name, table=scope.table_id, command=timer.command, job=key, reason=reason)
    scope.records.delete(Timer, key)
    await tell(scope, timer, ["⚠️ ", phrase("job-failed", command=timer.command, reference=key)])
