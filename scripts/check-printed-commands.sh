#!/usr/bin/env bash
# Recovers the adopted gateway with nothing but the printed commands, run by the real AWS CLI.
# Usage: check-printed-commands.sh UNSTICK, with `aws` on the PATH.
set -euo pipefail
unstick=$1
work=$(mktemp -d)
"$unstick" demo adopted-gateway --serve >"$work/served" &
server=$!
trap 'kill $server; rm -rf "$work"' EXIT
for _ in $(seq 100); do grep -q AWS_ENDPOINT_URL "$work/served" && break || sleep 0.2; done
eval "$(grep '^export ' "$work/served")"
[[ $AWS_ENDPOINT_URL == http://127.0.0.1:* ]]
export UNSTICK_STATE_DIR=$work

pick() { node -p "const json = JSON.parse(fs.readFileSync(0, 'utf8')); $1"; }
stack=$("$unstick" list --json | pick 'json.stacks[0].id')

for _ in $(seq 200); do
  code=0
  "$unstick" diagnose "$stack" --json >"$work/diagnosis" || code=$?
  case $code in
    0) break ;;
    4) sleep 0.5 ;;
    2)
      command=$(pick 'json.options.find((option) => option.recommended).next.commands.join("\n")' <"$work/diagnosis")
      echo "$command"
      eval "$command"
      sleep 1
      ;;
    *) exit "$code" ;;
  esac
done

pick 'assert.equal(json.verdict, "deleted");
  assert(json.findings.some((found) => found.role === "leftover" && found.resourceType.endsWith("GatewayAttachment")));
  "The printed commands freed the stack and kept the gateway attached."' <"$work/diagnosis"
