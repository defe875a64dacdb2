#!/bin/sh
# Runs scripts/slurm-campaign on a one-node Slurm of its own, with a requeue on the way.
# usage: slurm_test.sh SOURCE BUILD. Exits 77 where Slurm is missing or it is not root.
set -eu
if [ "${3:-}" != inside ]; then
  # With namespaces of its own it can reach no other cluster, and leaves no daemon behind.
  isolated="unshare --net --uts --pid --fork --kill-child --mount-proc"
  for tool in slurmctld slurmd sbatch munged ip; do command -v $tool >/dev/null || exit 77; done
  $isolated true || exit 77
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  $isolated sh "$0" "$1" "$2" inside "$scratch"
  exit
fi

cd "$4"
chmod 755 .
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir state spool
export SLURM_CONF="$PWD/slurm.conf" CLDELTA="$2/bin/cldelta"
cat >slurm.conf <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$PWD/munge.sock,cred_expire=5
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/node.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
EOF

await() {
  for _ in $(seq 240); do
    if eval "$1" >/dev/null 2>&1; then return; fi
    sleep 1
  done
  echo "gave up waiting for: $1"
  tail -n 20 ./*.log night/*.log
  exit 1
}
mungekey -c -k "$PWD/key"
munged -F -f --key-file="$PWD/key" --socket="$PWD/munge.sock" --pid-file="$PWD/munge.pid" \
  --seed-file="$PWD/seed" >munge.log 2>&1 &
await 'test -S munge.sock'
slurmctld -D -c >controller.log 2>&1 &
slurmd -D >node.log 2>&1 &
await 'sinfo -h -o %T | grep idle'

"$1/scripts/slurm-campaign" 2 night --for 8s --no-reduce --device "icd:$2/lib/libsimulated.so"
await '"$CLDELTA" report night/shard-1 | grep "^findings: [1-9]"'
scontrol requeue "$(squeue -h -n cldelta -o %F | head -n 1)_1"
await 'grep "^report:" night/merge.log'

grep -q '^resuming' night/shard-1.log
tests_in() { "$CLDELTA" report "night/$1" | sed -n 's/^tests: \([0-9]*\) .*/\1/p'; }
test "$(tests_in all)" -eq $(($(tests_in shard-0) + $(tests_in shard-1)))
"$CLDELTA" fuzz -o night/shard-1 --device "icd:$2/lib/libsimulated.so" 2>&1 | grep -q 'holds shard 1/2'
