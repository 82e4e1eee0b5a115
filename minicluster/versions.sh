# shellcheck shell=bash
# What the parts that choose a version share. Downloads are kept in minicluster/target, a folder for each part.
downloads=${root:?}/minicluster/target/downloads

# Usage: download NAME COMMAND...
# Runs the command in a new folder, which then becomes $downloads/NAME. Does nothing if that is there already.
download() {
  local folder=$downloads/$1
  [[ ! -d $folder ]] || return 0
  echo "Downloading $1, which happens once..."
  rm -rf "$folder.new"
  mkdir -p "$folder.new"
  (cd "$folder.new" && "${@:2}") || fail "cannot download $1"
  mv "$folder.new" "$folder"
}

# Usage: from_maven hadoop|oozie|spark FLAG...
# Copies the jars of one of minicluster's folders, in the version that the flags choose.
from_maven() {
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS" mvn --batch-mode --quiet --file "$root/minicluster/$1" "${@:2}" \
    dependency:copy-dependencies -DincludeScope=runtime "-DoutputDirectory=$PWD"
}

# Usage: from_artifacts GROUP:NAME:VERSION...
# Copies those jars, without their dependencies.
from_artifacts() {
  local artifact
  for artifact; do
    MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS" mvn --batch-mode --quiet \
      org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy "-Dartifact=$artifact" "-DoutputDirectory=$PWD" || return
  done
}

# Usage: from_conda VERSION
# conda-forge's pyspark holds a whole Spark distribution, of which this keeps the jars.
from_conda() {
  hash micromamba || return
  micromamba create --quiet --yes --no-deps --prefix "$PWD/conda" --channel conda-forge "pyspark=$1" &&
    find conda -path '*/pyspark/jars/*.jar' ! -path '*/jars/*/*' -exec mv -t . {} + && rm -rf conda
}

# Usage: replace_jars FOLDER NAME
replace_jars() {
  rm "$1"/*.jar
  ln -s "$downloads/$2"/*.jar "$1"
}
