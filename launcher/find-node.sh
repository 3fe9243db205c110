# Usage: sh find-node.sh VERSIONS/22.1.0/bin/node ARGUMENT...
# Runs that Node, or once it is uninstalled, another in VERSIONS that is new enough. Hosts' settings hold this file's path.
node=$1 && shift
[ -x "$node" ] && exec "$node" "$@"
versions=${node%/*.*.*/*}
for folder in "$versions"/*; do
  other=$folder/${node#"$versions"/*/}
  "$other" -e 'process.exit(+!process.features.require_module)' </dev/null >/dev/null 2>&1 && exec "$other" "$@"
done
echo "agent-inbox: $node is gone. Run: agent-inbox setup" >&2 && exit 1
