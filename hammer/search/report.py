"""Prints a result as `hammer prove` does: valid TPTP, with all but the proof in comments."""

import re

from hammer.base.result import Result


def status_line(status: str, name: str) -> str:
    return f"% SZS status {status} for {_one_line(name)}\n"


def warning_lines(result: Result, file: str = "") -> str:
    return _commented([f"Warning: {_placed(warning, file)}" for warning in result.warnings])


def reason_line(result: Result, file: str = "") -> str:
    return _commented([f"Reason: {_placed(result.reason, file)}"] if result.reason else [])


def _placed(message: str, file: str) -> str:
    return f"{file}: {message}" if file and not message.startswith(f"{file}:") else message


def szs_text(result: Result, name: str) -> str:
    name, spent = _one_line(name), result.statistics
    comments = [f"SZS answers Tuple {answer} for {name}" for answer in result.answers]
    text = status_line(result.status, name) + warning_lines(result) + reason_line(result)
    text += _commented(comments)
    comments = []
    if result.proved:
        text += f"% SZS output start CNFRefutation for {name}\n{result.proof}"
        text += f"% SZS output end CNFRefutation for {name}\n"
        comments.append(f"Premises used: {', '.join(result.used_premises) or 'none'}")
    if result.interpretation:
        text += f"% SZS output start FiniteModel for {name}\n{result.interpretation}"
        text += f"% SZS output end FiniteModel for {name}\n"
    if result.proved or result.status.disproved:
        comments.append(f"Checked: {'yes' if result.checked else 'no'}")
    if result.remembered:
        comments.append("Remembered: yes")
    if result.strategy:
        comments.append(f"Strategy: {result.strategy}")
    if result.model:
        comments.append(f"Model: {result.model}")
    comments.append(
        f"Clauses: {spent.generated} generated, {spent.processed} processed. "
        f"Slices: {spent.slices}. Seconds: {spent.seconds:.3f}."
    )
    text += _commented(comments)
    if result.watchlists:
        from hammer.guidance.watchlists.loading import progress_table

        text += progress_table(result.watchlists)
    return text


def _commented(lines: list[str]) -> str:
    return "".join(f"% {_one_line(line)}\n" for line in lines)


def _one_line(text: str) -> str:
    """Users' text must not end a comment, nor fail to print."""
    return re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]", "?", text)
