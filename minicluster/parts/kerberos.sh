#!/usr/bin/env bash
# Kerberos, with the users analyst and visitor, and a second HDFS at $SECOND_HDFS. The command has analyst's ticket.
# $CLUSTER_HOME/kerberos has NAME.keytab for each user, and NAME.ticket for KRB5CCNAME. Name this part after nodes.
# A token of the second HDFS expires after SECOND_TOKEN_SECONDS, or else a day, unless it is renewed.

# shellcheck disable=SC2034 # The main script reads it.
needs_root=yes

kerberos_prepare() {
  PATH=$PATH:/usr/sbin:/sbin type krb5kdc kadmin.local kinit >/dev/null 2>&1 ||
    fail "the part kerberos needs MIT Kerberos; install krb5-kdc, krb5-admin-server and krb5-user"
}

kerberos_install() {
  local home=$CLUSTER_HOME/kerberos keytab=$HADOOP_HOME/etc/servers.keytab host user
  export PATH=$PATH:/usr/sbin:/sbin KRB5_KDC_PROFILE=/etc/krb5.conf CLUSTER_USERS="analyst visitor"
  SECOND_HDFS=hdfs://$(hostname):8021
  export SECOND_HDFS
  unset KRB5_CONFIG KRB5CCNAME
  mkdir "$home"
  cat >"$home/krb5.conf" <<END
[libdefaults]
  default_realm = TROTTER.TEST
  dns_lookup_kdc = false
  dns_canonicalize_hostname = false
  udp_preference_limit = 1
[realms]
  TROTTER.TEST = {
    kdc = $(hostname)
    database_name = $home/database
    key_stash_file = $home/stash
  }
END
  # Java looks only there, unless every JVM is given a flag.
  mount --bind "$home/krb5.conf" /etc/krb5.conf
  {
    kdb5_util create -s -P "$(head -c 18 /dev/urandom | base64)"
    {
      # shellcheck disable=SC2154 # The part nodes sets it, if that is chosen.
      for host in "$(hostname)" "${nodes[@]}"; do
        new_principal "hadoop/$host" "$keytab"
        new_principal "HTTP/$host" "$keytab"
      done
      for user in $CLUSTER_USERS; do new_principal "$user" "$home/$user.keytab"; done
    } | kadmin.local
    # shellcheck disable=SC2154 # The main script opens it.
    krb5kdc {lifeline}>&-
    for user in $CLUSTER_USERS; do kinit -k -t "$home/$user.keytab" -c "$home/$user.ticket" "$user"; done
  } >"$CLUSTER_HOME/logs/kerberos.log" 2>&1 || fail "Kerberos did not start: $(tail "$CLUSTER_HOME/logs/kerberos.log")"
  configure_security "$keytab"
  configure_second_hdfs
}

# Prints kadmin's commands to make the principal $1, and to add its key to the keytab $2.
new_principal() {
  printf 'addprinc -randkey %s\nktadd -k %s %s\n' "$1" "$2" "$1"
}

configure_security() {
  local principal=hadoop/_HOST@TROTTER.TEST server
  configure core hadoop.security.authentication=kerberos \
    'hadoop.user.group.static.mapping.overrides=hadoop=hadoop;analyst=analyst;visitor=visitor'
  for server in dfs.{namenode,datanode}; do
    configure hdfs "$server.kerberos.principal=$principal" "$server.keytab.file=$1"
  done
  # The last spares the data nodes a certificate.
  configure hdfs dfs.web.authentication.kerberos.{principal=HTTP/_HOST@TROTTER.TEST,"keytab=$1"} \
    dfs.block.access.token.enable=true ignore.secure.ports.for.testing=true
  configure yarn yarn.{resourcemanager,nodemanager}.{"principal=$principal","keytab=$1"}
  configure mapred mapreduce.jobhistory.{"principal=$principal","keytab=$1"} yarn.app.mapreduce.am.staging-dir=/user \
    mapreduce.jobhistory.{done-dir=/tmp/history,intermediate-done-dir=/tmp/new-history}
  # This folder comes before Hadoop's jars on the nodes' class path.
  cp -R "$CLUSTER_HOME/launcher/org" "$HADOOP_CONF_DIR"
}

configure_second_hdfs() {
  printf '<configuration>\n</configuration>\n' >"$HADOOP_CONF_DIR/second-site.xml"
  configure second "fs.defaultFS=$SECOND_HDFS" "hadoop.tmp.dir=$CLUSTER_HOME/second" \
    "dfs.namenode.delegation.token.renew-interval=${SECOND_TOKEN_SECONDS:-86400}000" \
    dfs.{namenode.http-address,datanode.address,datanode.http.address,datanode.ipc.address}=0.0.0.0:0
}

# Only now, so that no server or task can use the ticket in place of a token.
kerberos_ready() {
  export KRB5CCNAME=$CLUSTER_HOME/kerberos/analyst.ticket
}
