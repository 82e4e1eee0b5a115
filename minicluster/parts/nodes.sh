#!/usr/bin/env bash
# Two worker nodes, node1 and node2, each with a data node and a node manager. The client and the other servers are on
# the host master. A node has its own network and processes, and sees only the operating system, Java and its own copy
# of the installation, which is $CLUSTER_HOME/nodes/NAME from outside. The file NAME.pid beside that has the process
# to kill in order to kill the node.

# shellcheck disable=SC2034 # The main script reads it.
needs_root=yes
nodes=(node1 node2)

nodes_prepare() {
  ! has_part spark || fail "the standalone Spark has one node; with the part nodes, run Spark on YARN"
  hash nsenter mount 2>/dev/null || fail "the part nodes needs nsenter and mount; install util-linux and mount"
}

nodes_install() {
  local i node
  export PATH=$PATH:/usr/sbin:/sbin
  mount -t tmpfs none /run
  hostname master
  printf '127.0.0.1 localhost\n192.0.2.1 master\n' >/run/hosts
  ip link add switch type bridge
  ip address add 192.0.2.1/24 dev switch
  ip link set switch up
  for i in "${!nodes[@]}"; do
    node=${nodes[i]}
    echo "192.0.2.$((i + 2)) $node" >>/run/hosts
    ip netns add "$node"
    ip link add "$node" up master switch type veth peer name eth0 netns "$node"
    nsenter "--net=/run/netns/$node" ip -batch - <<<"link set lo up
      address add 192.0.2.$((i + 2))/24 dev eth0
      link set eth0 up"
  done
  mount --bind /run/hosts /etc/hosts

  sed -i s/localhost/master/ "$HADOOP_CONF_DIR"/*.xml
  export SPARK_MASTER=yarn
  unset SPARK_LOCAL_IP SPARK_LOCAL_HOSTNAME
  configure hdfs dfs.replication=2
  configure mapred mapreduce.client.submit.file.replication=2
  configure yarn yarn.nodemanager.hostname=0.0.0.0 yarn.nodemanager.resource.memory-mb=2560
  # Hadoop would take ten minutes to give up on a dead node, and three to give up on each call to it.
  configure yarn yarn.nm.liveness-monitor.expiry-interval-ms=15000 yarn.client.nodemanager-connect.max-wait-ms=2000 \
    yarn.client.nodemanager-connect.retry-interval-ms=500
  configure core ipc.client.connect.retry.interval=100
  configure mapred mapreduce.reduce.shuffle.connect.timeout=5000
}

nodes_start() {
  local node home server_prefix
  for node in "${nodes[@]}"; do
    home=$CLUSTER_HOME/nodes/$node
    mkdir -p "$home"/{logs,tmp}
    cp -RLl "$CLUSTER_HOME"/{hadoop,spark,launcher} "$home" 2>/dev/null ||
      cp -RL --remove-destination "$CLUSTER_HOME"/{hadoop,spark,launcher} "$home"
    ln -s "$home/$node.ready" "$CLUSTER_HOME"
    # The first unshare stays in the cluster's network, where the clean-up finds it, and its end is the node's.
    server_prefix=(unshare --pid --kill-child nsenter "--net=/run/netns/$node" unshare --mount --uts
      "$BASH" -ec "$(declare -f become_node); become_node \"\$@\"" "$node" "$node")
    # shellcheck disable=SC2086,SC2154 # The main script's parts are a list of words.
    start_server "$node" "$HADOOP_CONF_DIR:$HADOOP_HOME/share/hadoop/common/*" HadoopServers worker $parts
    echo $! >"$CLUSTER_HOME/nodes/$node.pid"
  done
}

# Usage: become_node NAME COMMAND...
become_node() {
  local top=/run/$1 folder
  hostname "$1"
  for folder in /bin /dev /etc /lib* /sbin /sys /usr "$JAVA_HOME"; do
    mkdir -p "$top$folder"
    mount --rbind "$folder" "$top$folder"
  done
  mkdir -p "$top"/{proc,tmp} "$top$CLUSTER_HOME"
  mount -t proc none "$top/proc"
  mount --bind "$CLUSTER_HOME/nodes/$1" "$top$CLUSTER_HOME"
  exec unshare --root "$top" --wd "$CLUSTER_HOME" "${@:2}"
}
