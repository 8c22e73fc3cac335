"""Listens in slot 0 and welcomes one caller. Prints whether the caller then trusted it, has it fork, and crashes or hangs."""
import os, socket, struct, sys, time

READ, FORK = 2, 3
directory, ending = sys.argv[1:]
os.makedirs(directory, 0o700, exist_ok=True)
os.chdir(directory)
listener = socket.socket(socket.AF_UNIX)
listener.bind("0")
listener.listen()
print("listening", flush=True)
caller, _ = listener.accept()


def receive():
    header = caller.recv(16, socket.MSG_WAITALL)
    size = struct.unpack("iiiI", header)[3]
    return caller.recv(size, socket.MSG_WAITALL) if size else b""


try:
    caller.sendall(b"\1")
    input_follows = receive()[0] & 8
except (OSError, struct.error):
    sys.exit(print("distrusted"))
print("trusted", flush=True)
if input_follows:
    receive()
while not input_follows:
    caller.sendall(struct.pack("iiiI", READ, 0, 0, 0))
    if not receive():
        break
program = bytes(8) + b"/bin/sh\0sh\0-c\0echo abandoned\0"
caller.sendall(struct.pack("iiiI", FORK, os.getpid(), -1, len(program)) + program)
receive()
if ending == "hang":
    time.sleep(60)
