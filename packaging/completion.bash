# shellcheck shell=bash
# Commands, flags and presets come from the program's own help, so they are never out of date.

_nebula() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == new ]]; then
        choices=$("$1" new --help | sed -n '/^  PRESET/{s/.*REQUIRED//; s/,\| or/ /g; p}')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _nebula nebula
