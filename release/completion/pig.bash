# shellcheck shell=bash
# Bash completion for pig. Source this file from ~/.bashrc. The flags come from pig -help, so they are never out of date.

_pig() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices=
  case ${previous/#--/-} in
    -x | -exectype) choices='local mapreduce spark spark_local' ;;
    -d | -debug) choices='INFO WARN ERROR' ;;
    -h | -help) choices=properties ;;
    -g | -embedded) choices=jython ;;
    -format) choices='text csv json avro parquet orc binary' ;;
    -header) choices='old new both' ;;
    -strict) choices='parts rows bags maps digits all' ;;
  esac
  if [[ $word == -* ]]; then
    choices=$("${1/#\~/$HOME}" -help 2>/dev/null | sed -nE 's/^ +(-[[:alnum:]]+, )?(-[[:alnum:]_]+) .*/\2/p')
    [[ $word != --* ]] || choices=${choices//-/--}
  fi
  # With no choices, bash offers files.
  # shellcheck disable=SC2207 # No choice holds a space or a wildcard.
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}

complete -o default -F _pig pig
