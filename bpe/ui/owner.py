"""Telling the machine's owner from a room's visitors. Only the owner may start a large download."""

import os

import streamlit as st

CLASSROOM = "BPE_LAB_CLASSROOM"  # a variable of the environment, which `--classroom` sets
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def is_alone() -> bool:
    """Whether this server is for its own machine alone, so that any visitor is the owner.

    Behind a proxy, a classroom's server listens on this machine too: the address is not enough.
    """
    return not os.environ.get(CLASSROOM) and st.get_option("server.address") in THIS_MACHINE
