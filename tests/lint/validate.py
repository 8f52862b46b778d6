"""Usage: validate.py SCHEMA. Reads a JSON document from each line, and prints `valid` or its first error."""

import json
import sys
from pathlib import Path

from jsonschema import Draft7Validator


def main() -> None:
    schema = json.loads(Path(sys.argv[1]).read_text())
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    for line in sys.stdin:
        error = next(validator.iter_errors(json.loads(line)), None)
        print("valid" if error is None else f"{'.'.join(map(str, error.absolute_path))}: {error.message}")


if __name__ == "__main__":
    main()
