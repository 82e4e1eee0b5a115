# shellcheck shell=bash
# What the checks in this folder share. Each runs sales.pig on one kind of cluster, and compares with the local mode.
set -eo pipefail

checks=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")

fail() {
  echo "${0##*/}: $1" >&2
  exit 1
}

# Usage: enter_cluster PARTS [ARGUMENT...]
# Starts this check again, with the arguments, inside a cluster of those parts. Inside one already, it does nothing.
enter_cluster() {
  [[ -n $CLUSTER_HOME ]] || CLUSTER_PARTS=$1 exec "$checks/../with-cluster" "$0" "${@:2}"
}

# Moves to a new folder, and makes udf.jar, the folder input, and the local mode's rows in the file expected.
prepare_script() {
  cd "$(mktemp -d "$CLUSTER_HOME/check-XXXXXX")"
  mkdir classes input
  "$JAVA_HOME/bin/javac" -J-XX:TieredStopAtLevel=1 -proc:none --release 8 -nowarn -cp "$("$PIG" -classpath)" \
    -d classes "$checks"/*.java
  "$JAVA_HOME/bin/jar" --create --file udf.jar -C classes .
  awk 'BEGIN { for (i = 0; i < 5000; i++) printf "%d\t%d High Street,region %d\n", i, i, i % 23 }' >input/customers
  awk 'BEGIN { for (i = 0; i < 100000; i++) printf "%d\t%d\t%d\n", i * 7919 % 5101, i % 365, i * 31 % 9973 }' >input/sales
  run_script "file://$PWD/input" "file://$PWD/local" -x local
  cat local/part-* >expected
  [[ -s expected ]] || fail "the local mode gave no rows"
}

# Usage: run_script INPUT OUTPUT [FLAG...]
# INPUT is a copy of the folder input, and the flags are pig's.
run_script() {
  "$PIG" "${@:3}" -p "JAR=$PWD/udf.jar" -p "INPUT=$1" -p "OUTPUT=$2" "$checks/sales.pig"
}

# Usage: check_rows OUTPUT
check_rows() {
  hadoop fs -cat "$1/part-*" >actual
  cmp expected actual || fail "the rows in $1 are not the local mode's"
  echo "ok: $1 has the local mode's $(wc -l <expected) rows"
}

# Usage: run_unlucky INPUT OUTPUT fail|SECONDS [FLAG...]
# Like run_script and check_rows, but one attempt fails or waits while it stores. It names its host in $(note OUTPUT).
run_unlucky() {
  cat "$checks"/{sales,unlucky}.pig >unlucky.pig
  "$PIG" "${@:4}" -p "JAR=$PWD/udf.jar" -p "INPUT=$1" -p "OUTPUT=$2" -p "NOTE=$(note "$2")" -p "TROUBLE=$3" unlucky.pig
  hadoop fs -test -e "$(note "$2")" || fail "no attempt had any trouble"
  check_rows "$2"
  check_rows "$2-troubled"
}

note() {
  echo "/tmp/${PWD##*/}-${1##*/}"
}
