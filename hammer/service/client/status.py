"""What `hammer status`, `hammer forget` and `hammer rollback` print."""

from datetime import UTC, timedelta

from google.protobuf.json_format import MessageToJson

from hammer.v1 import hammer_pb2 as pb


def status_json(status: pb.StatusResponse) -> str:
    return MessageToJson(
        status, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def status_text(status: pb.StatusResponse) -> str:
    model = _shown(status.model) or "those of the shipped schedules"
    if status.awaited_model:
        model += f", until the default model {_shown(status.awaited_model)} can be used"
    libraries = [
        f"{_shown(each.name)}: {_counted(each.premises, 'premise')}, {_size(each.bytes)}"
        for each in status.libraries
    ]
    rows = {
        "Version": [status.version],
        "Running": [f"for {timedelta(seconds=status.uptime.seconds)}"],
        "Workers": [f"{status.busy_workers} of {status.workers} busy"],
        "Queue": [f"{status.waiting_requests} waiting, {status.paused_requests} of them paused"],
        "Model": [model],
        "Libraries": libraries or ["none"],
        "State": [_stored(status.state) if status.HasField("state") else "none"],
        "Store": [_stored(status.store) if status.HasField("store") else "none"],
        "Learning": [_shown(status.learning) or "off"],
        "Learned": [_training(each) for each in status.learned_models] or ["nothing"],
        "Training": _last_training(status),
    }
    return "\n".join(
        f"{'' if number else title:<11}{line}"
        for title, lines in rows.items()
        for number, line in enumerate(lines)
    )


def forgotten_text(forgotten: pb.ForgetResponse) -> str:
    libraries = _counted(forgotten.libraries, "library", "libraries")
    text = f"The daemon has forgotten {libraries} and {_counted(forgotten.problems, 'problem')}."
    if forgotten.models:
        text += f" It has also deleted {_counted(forgotten.models, 'learned model')}."
    return text + " Its proof store is as it was." * forgotten.has_store


def rolled_back_text(done: pb.RollBackResponse) -> str:
    restored = done.restored or "the shipped schedules"
    return f"The model {done.removed} is deleted. Its library now gets {restored}."


def _last_training(status: pb.StatusResponse) -> list[str]:
    if not status.HasField("last_training"):
        return ["none so far"]
    last = status.last_training
    when = last.time.ToDatetime(UTC).astimezone().strftime("%Y-%m-%d %H:%M")
    outcome = f"adopted as {last.model}" if last.model else "not adopted"
    return [f"{when}, on {_goals(last)}: {outcome}", last.verdict]


def _training(training: pb.Training) -> str:
    counts = f"{training.proved:,} against {training.proved_by_shipped:,}"
    return f"{training.model}, from {_goals(training)}: {counts} of {training.held_out:,} held out"


def _goals(training: pb.Training) -> str:
    return f"{_counted(training.problems, 'goal')} with {_shown(training.library)}"


def _stored(stored: pb.Stored) -> str:
    text = f"{_counted(stored.problems, 'problem')}, {stored.proofs:,} of them proved"
    limit = f" of at most {stored.max_bytes >> 20:,} MB" if stored.max_bytes else ""
    waiting = f", and {stored.waiting:,} more waiting to be written" if stored.waiting else ""
    return f"{text}, in {_size(stored.bytes)}{limit}{waiting}"


def _counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def _size(size: int) -> str:
    return f"{size / 2**20:,.1f} MB" if size >= 2**20 else f"{-(-size // 1024)} KB"


def _shown(name: str) -> str:
    """Any client may have chosen the name, so it must not steer the terminal."""
    return name if name.isprintable() else repr(name)
