#!/usr/bin/env bash
# Renders the starter model's data and trains it. Run again, it goes on where it stopped.
#   training/starter/train.sh WORK DATA [MODEL]
# WORK   a folder outside the checkout; the result is WORK/job/model.safetensors
# DATA   the folder with environments/, books/ and flat/ that the model card describes
# MODEL  weights to go on from; without them, training starts from ImageNet and needs Python (see make_seed.py)
set -euo pipefail

[[ $# -ge 2 ]] || { sed -n '3,6s/^# *//p' "$0" >&2; exit 2; }
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$1
data=$2
steps=${STEPS:-15000}
shards=${SHARDS:-24}
seed=${SEED:-1}

"$here/../../run" --version >&2
worker=$here/../../build/bin/chainlook-worker

# Real photos without ring handles. The even-numbered tweezers and the other books are kept for evaluation.
mkdir -p "$work/job" "$work/negatives"
cp -f "$data"/books/train/images/* "$data"/flat/plain/*[13579].jpg "$work/negatives"

render() {
    local folder=$work/$1
    [[ -f $folder/_annotations.coco.json ]] || "$worker" render "$folder" --panoramas "$data/environments" "${@:2}"
}

# Seed 1001 validates, and seed 2002 is the benchmark's. Training seeds stay clear of both.
first=$((10000 * seed))
render validation --count 48 --seed 1001
render "photos/$first" --count $((14 * shards)) --seed "$first" --width 800 --backgrounds "$work/negatives"
crops=
for ((shard = first + 1; shard <= first + shards; shard++)); do
    render "crops/$shard" --count 900 --seed "$shard" --crops --backgrounds "$work/negatives"
    crops+="${crops:+, }\"../crops/$shard\""
done

if [[ $# -ge 3 ]]; then
    start=from
    [[ -f $work/start.safetensors ]] || cp "$3" "$work/start.safetensors"
else
    start=seedFile
    [[ -f $work/start.safetensors ]] || python3 "$here/make_seed.py" "$work/start.safetensors"
fi

cat >"$work/job/settings.json" <<JSON
{
  "$start": "../start.safetensors",
  "crops": [$crops],
  "photos": ["../photos/$first"],
  "negatives": ["../negatives"],
  "validation": ["../validation"],
  "steps": $steps,
  "batch": 24,
  "rate": ${RATE:-0.0015},
  "classificationWeight": 3,
  "seed": $seed,
  "threads": ${THREADS:-0},
  "origin": "Chainlook starter model, trained on rendered trays"
}
JSON
"$worker" train "$work/job"
