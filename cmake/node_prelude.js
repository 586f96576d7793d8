// Makes a program for Node.js behave as a native one does in a shell script.
Module.preRun = () => Object.assign(ENV, process.env);
Module.onRuntimeInitialized = () => {
    for (const stream of [process.stdout, process.stderr]) {
        stream._handle?.setBlocking?.(true);  // Otherwise a write to a full pipe fails.
        FS.getStream(stream.fd).tty = stream.isTTY;
    }
};
