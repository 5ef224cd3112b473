/**
 * Records from the camera until `stopSignal` or `discardSignal` aborts, or for `seconds`; the camera is off by the
 * time that it resolves. It gives the video, or nothing if discarded. `onLive` gets the stream to show.
 */
export async function record({ seconds, stopSignal, discardSignal, onLive }) {
  const stream = await navigator.mediaDevices.getUserMedia({ video: { width: 640, height: 480, facingMode: "user" } });
  try {
    if (discardSignal.aborted) return;
    const chunks = [];
    const recorder = new MediaRecorder(stream);
    recorder.ondataavailable = ({ data }) => chunks.push(data);
    const stopped = new Promise((resolve) => (recorder.onstop = resolve));
    const stop = () => recorder.stop();
    const timer = setTimeout(stop, seconds * 1000);
    stopSignal.onabort = discardSignal.onabort = stop;
    recorder.start();
    onLive(stream);
    await stopped;
    clearTimeout(timer);
    return discardSignal.aborted ? undefined : new File(chunks, "Your recording", { type: chunks[0]?.type });
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}
