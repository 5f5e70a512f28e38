"""Checks an exported Bundle against the FHIR R4 JSON schema that HL7 publishes, and that its references lead somewhere.

    python tests/dataset/check_fhir.py fhir.schema.json case.fhir.json

It needs `jsonschema`.
"""

import json
import re
import sys
from pathlib import Path

from jsonschema import Draft6Validator

schema, text = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2]).read_text()
bundle = json.loads(text)
problems = [
    f"{resource['resourceType']}, at {error.json_path}: {error.message[:200]}"
    for resource in [*(entry["resource"] for entry in bundle["entry"]), bundle]
    for error in Draft6Validator(
        {"$ref": f"#/definitions/{resource['resourceType']}", "definitions": schema["definitions"]}
    ).iter_errors(resource)
]
known = {entry["fullUrl"] for entry in bundle["entry"]}
problems += [f"nothing is at {target}" for target in re.findall(r'"reference": "(.*?)"', text) if target not in known]
print("\n".join(problems) or f"Valid: {len(known)} resources.")
sys.exit(1 if problems else 0)
