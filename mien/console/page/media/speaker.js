// Plays Mien's voice here, each clip at its scheduled time. Returns a function that ends it.

export function startSpeaker(line) {
  const context = new AudioContext();
  const scheduled = new Set();

  function play(message) {
    const header = new DataView(message);
    const [rateHz, startsInS] = [header.getUint32(0, true), header.getFloat32(4, true)];
    const samples = Float32Array.from(new Int16Array(message, 8), (sample) => sample / 32768);
    if (!samples.length) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rateHz });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => scheduled.delete(source);
    source.connect(context.destination);
    source.start(context.currentTime + Math.max(startsInS - (context.outputLatency ?? 0), 0));
    scheduled.add(source);
  }

  line.onmessage = ({ data }) => (data === "cut" ? scheduled.forEach((source) => source.stop()) : play(data));
  return () => context.close();
}
